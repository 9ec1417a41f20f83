background: "#102030"
accent: white
alert.color: orange
