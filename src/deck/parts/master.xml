<p:sldMaster>
  <p:cSld>
    <p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>
    <p:spTree>
      <p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>
      <p:grpSpPr/>
    </p:spTree>
  </p:cSld>
  <p:clrMap bg1="{paper}1" tx1="{ink}1" bg2="{paper}2" tx2="{ink}2"
            accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5"
            accent6="accent6" hlink="hlink" folHlink="folHlink"/>
  <p:sldLayoutIdLst/>
  <p:txStyles>
    <p:titleStyle>
      <a:lvl1pPr algn="l">
        <a:lnSpc><a:spcPct val="90000"/></a:lnSpc>
        <a:buNone/>
        <a:defRPr sz="{title size}" b="1"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mj-lt"/></a:defRPr>
      </a:lvl1pPr>
    </p:titleStyle>
    <p:bodyStyle>
      <a:lvl1pPr marL="228600" indent="-228600">
        <a:spcBef><a:spcPct val="30000"/></a:spcBef>
        <a:buFont typeface="Arial"/><a:buChar char="•"/>
        <a:defRPr sz="{body size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl1pPr>
      <a:lvl2pPr marL="685800" indent="-228600">
        <a:spcBef><a:spcPct val="30000"/></a:spcBef>
        <a:buFont typeface="Arial"/><a:buChar char="•"/>
        <a:defRPr sz="{lesser size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl2pPr>
      <a:lvl3pPr marL="1143000" indent="-228600">
        <a:spcBef><a:spcPct val="30000"/></a:spcBef>
        <a:buFont typeface="Arial"/><a:buChar char="•"/>
        <a:defRPr sz="{lesser size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl3pPr>
      <a:lvl4pPr marL="1600200" indent="-228600">
        <a:spcBef><a:spcPct val="30000"/></a:spcBef>
        <a:buFont typeface="Arial"/><a:buChar char="•"/>
        <a:defRPr sz="{lesser size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl4pPr>
      <a:lvl5pPr marL="2057400" indent="-228600">
        <a:spcBef><a:spcPct val="30000"/></a:spcBef>
        <a:buFont typeface="Arial"/><a:buChar char="•"/>
        <a:defRPr sz="{lesser size}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl5pPr>
    </p:bodyStyle>
    <p:otherStyle>
      <a:lvl1pPr>
        <a:defRPr sz="1800"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/></a:defRPr>
      </a:lvl1pPr>
    </p:otherStyle>
  </p:txStyles>
</p:sldMaster>
