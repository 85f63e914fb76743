[playlist]
NumberOfEntries=2
File1=http://a.example/1
Title1=(#1 - 3/50) Night
Length1=-1
file2=mms://b.example
title2=Night [2]
File9223372036854775807=x
