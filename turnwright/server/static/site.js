// Every page loads this. Each module finds the elements that it serves.
import "./copy.js";
import "./editor.js";
import "./explain.js";
import "./fills.js";
import "./forms.js";
import "./phrases.js";
import "./ready.js";
import "./scrolling.js";
import "./slider.js";
import "./zone.js";
