defvar defaultWidth = 3;
