<a:lvl1pPr marL="0" indent="0"><a:buNone/></a:lvl1pPr>
