[playlist]
File1=https://radio.example/kettle
Title1=Kettle Radio
