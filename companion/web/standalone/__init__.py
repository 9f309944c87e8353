"""The flows' host in a browser's worker, under Pyodide. `page/alone/worker.js` drives it."""
