<p:par>
  <p:cTn id="{id}" fill="hold">
    <p:stCondLst>
      <p:cond delay="indefinite"/>
      <p:cond evt="onBegin" delay="0"><p:tn val="{sequence}"/></p:cond>
    </p:stCondLst>
  </p:cTn>
</p:par>
