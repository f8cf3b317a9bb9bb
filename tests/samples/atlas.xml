<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="타일/tiles.png">
	<SubTexture name="walk10.png" x="0" y="0" width="16" height="16"/>
	<SubTexture name="walk2.png" x="16" y="0" width="10" height="6" frameX="-2" frameY="-3" frameWidth="16" frameHeight="16"/>
	<SubTexture name="점프0000" x="32" y="0" width="6" height="10" rotated="true" frameX="-2" frameY="-3" frameWidth="16" frameHeight="16" pivotX="8" pivotY="4"/>
	<SubTexture name="점프0001" x="48" y="0" width="8" height="16" rotated="true"/>
	<SubTexture name="nothing" x="0" y="0" width="0" height="0" frameX="0" frameY="0" frameWidth="4" frameHeight="2"/>
</TextureAtlas>
