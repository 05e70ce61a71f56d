/** teach.html: sets and marks homework. The instructor's files never leave the browser. */

import { find, findAll } from "./shell/dom";
import { watchMarking } from "./teach/marking";
import { watchSetting } from "./teach/setting";
import { watchWork } from "./teach/work";

watchWork();
watchSetting();
watchMarking();
find("#unscripted").remove();
for (const step of findAll<HTMLFieldSetElement>("fieldset")) step.disabled = false;
