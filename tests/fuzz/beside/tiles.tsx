<tileset name="t" tilewidth="16" tileheight="16" spacing="2" margin="2" tilecount="2" columns="2" objectalignment="bottomleft">
  <tileoffset x="1" y="-2"/><image source="tiles.png" trans="ff00ff" width="38" height="20"/>
  <tile id="1" class="wall"><properties><property name="solid" type="bool" value="true"/></properties>
   <objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
</tileset>
