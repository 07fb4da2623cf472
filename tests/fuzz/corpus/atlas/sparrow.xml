<?xml version="1.0" encoding="UTF-8"?>
<!-- a comment -->
<TextureAtlas imagePath="a.png" width="16" height="16">
<SubTexture name="a&amp;b" x="0" y="0" width="2" height="3" frameX="-1" frameY="-2" frameWidth="8" frameHeight="8" rotated="true" pivotX="4.5"/>
<SubTexture name='c' x='4' y='0' width='4' height='4'/>
</TextureAtlas>
