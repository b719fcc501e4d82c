"""The server and its pages: the only layer that imports Panel or Bokeh."""
