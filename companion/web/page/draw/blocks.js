// One drawer for each kind of block.

/** @import { Drawer } from "../types.js" */

/** drawers.js fills it, so that a drawer can draw its children without importing every other. @type {Record<string, Drawer>} */
export const DRAWERS = {};

/** @type {Drawer} */
export const draw = (block) => DRAWERS[block.type](block);
