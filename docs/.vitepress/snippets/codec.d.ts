declare const ghosts: import('@ghostline/three').Ghosts;
