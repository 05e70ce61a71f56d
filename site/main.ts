import { watchAnyChain } from "./figures/any-chain/any-chain";
import { watchChallenge } from "./figures/challenge/challenge";
import { watchConsole } from "./figures/console/console";
import { watchEditors } from "./figures/editor/editor";
import { watchMaps } from "./figures/landscape/map";
import { watchMatrix } from "./figures/matrix/matrix";
import { watchPlay } from "./figures/play/play";
import { watchQuestions } from "./figures/question/question";
import { watchSearch } from "./figures/search/search";
import { watchSmallChain } from "./figures/small-chain/small-chain";
import { watchTarget } from "./figures/target/target";
import { watchWorth } from "./figures/worth/worth";
import { start } from "./shell/start";

start(
  watchChallenge,
  watchPlay,
  watchSmallChain,
  watchMatrix,
  watchWorth,
  watchEditors,
  watchAnyChain,
  watchTarget,
  watchMaps,
  watchSearch,
  watchConsole,
  watchQuestions,
);
