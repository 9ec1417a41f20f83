<a:p><a:r><a:t>{words}</a:t></a:r></a:p>
