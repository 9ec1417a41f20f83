<a:hlinkClick r:id="" action="ppaction://media"/>
