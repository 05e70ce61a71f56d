/** The student edition's script, which has no code for the figures that it leaves out. */
import { watchConsole } from "./figures/console/console";
import { watchPlay } from "./figures/play/play";
import { start } from "./shell/start";

start(watchPlay, watchConsole);
