<p:viewPr/>
