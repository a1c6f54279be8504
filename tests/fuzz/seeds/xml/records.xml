0G<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE r [<!ENTITY e "<text>x</text>"><!ATTLIST n id CDATA "1">]>
<r a="/>"><!-- c --><n>&e;<cost price="1.5"/>own</n>
<n id='2'><counts>1</counts><counts>x</counts></n><?p q?><n><parts><text><![CDATA[</n>]]>&#233;</text></parts></n></r>
