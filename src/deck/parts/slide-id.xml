<p:sldId id="{id}" r:id="{link}"/>
