/**
 * Guards the code that a model can do without if it reads only lists or tables of finite numbers, and has no weights
 * for gaps, threshold or minimum confidence. It is false in the module that such a model exports, so that the minifier
 * drops that code.
 */
export const GENERAL: boolean = true;
