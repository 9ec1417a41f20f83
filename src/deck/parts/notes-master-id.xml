<p:notesMasterIdLst><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>
