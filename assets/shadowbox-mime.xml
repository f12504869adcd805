<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Under the name that Tiled gives it, so that the two merge where Tiled is installed. -->
  <mime-type type="application/x-tiled-tmx">
    <comment>Tiled map</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
  <mime-type type="application/x-tiled-tmj">
    <comment>Tiled map in JSON</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.tmj"/>
  </mime-type>
  <mime-type type="application/x-ldtk">
    <comment>LDtk project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.ldtk"/>
  </mime-type>
  <mime-type type="text/x-sokoban">
    <comment>Sokoban boards</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.xsb"/>
    <glob pattern="*.sok"/>
    <glob pattern="*.slc"/>
  </mime-type>
</mime-info>
