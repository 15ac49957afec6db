export type { GivenType } from "./dataset/roles.js";
