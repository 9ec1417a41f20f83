<p:tnLst>
  <p:par><p:cTn id="{id}" dur="indefinite" restart="never" nodeType="tmRoot"/></p:par>
</p:tnLst>
