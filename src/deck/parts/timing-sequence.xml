<p:seq concurrent="1" nextAc="seek">
  <p:cTn id="{id}" dur="indefinite" nodeType="mainSeq"/>
  <p:prevCondLst>
    <p:cond evt="onPrev" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
  </p:prevCondLst>
  <p:nextCondLst>
    <p:cond evt="onNext" delay="0"><p:tgtEl><p:sldTgt/></p:tgtEl></p:cond>
  </p:nextCondLst>
</p:seq>
