import * as bayesfold from "bayesfold";
import * as io from "bayesfold/io";
import { use } from "./use.js";

// `workerd test` calls this, and opens no socket.
export default {
  async test() {
    console.log(JSON.stringify(await use(bayesfold, io)));
  },
};
