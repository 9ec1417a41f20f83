<p:sldMasterId id="{id}" r:id="{link}"/>
