<p:sldLayoutId id="{id}" r:id="{link}"/>
