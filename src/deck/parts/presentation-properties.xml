<p:presentationPr/>
