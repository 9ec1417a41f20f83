<p:video>
  <p:cMediaNode vol="80000">
    <p:cTn id="{id}" repeatCount="indefinite" fill="remove" display="0">
      <p:stCondLst><p:cond delay="indefinite"/></p:stCondLst>
    </p:cTn>
    <p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl>
  </p:cMediaNode>
</p:video>
