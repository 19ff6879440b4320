"""Solo practice with no server. The phone runs this under Pyodide: see static/js/engine/python.js."""
