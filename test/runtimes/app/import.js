import * as bayesfold from "bayesfold";
import * as io from "bayesfold/io";
import { use } from "./use.js";

use(bayesfold, io).then((result) => console.log(JSON.stringify(result)));
