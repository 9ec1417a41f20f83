<Properties xmlns="http://schemas.openxmlformats.org/officeDocument/2006/extended-properties">
  <Application>fxrender</Application>
  <Slides>{slides}</Slides>
</Properties>
