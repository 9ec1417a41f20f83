<p:par>
  <p:cTn id="{id}" fill="hold"><p:stCondLst><p:cond delay="0"/></p:stCondLst></p:cTn>
</p:par>
