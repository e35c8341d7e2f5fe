// The overlay polls through htmx, which goes on asking while the hall is away. It shows no error.

import { tickClocks } from "../events/clock.js";
import "../redraw.js";

document.addEventListener("redraw", tickClocks);
tickClocks();
