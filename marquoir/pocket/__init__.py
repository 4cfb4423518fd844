"""The pocket edition: the application inside a phone's service worker, under Pyodide."""
