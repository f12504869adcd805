// Turns other programs' levels into scenes.
