"""For which eps and min_pts are some labels valid? Read in this order:

``nearest``     the nearest points of a few points, in exact order
``thresholds``  the eps at which a point turns core or is reached, or two sets are linked
``floats``      the float that reaches such a threshold, and a short number between two floats
``faults``      the points which show that eps is too small, or too large
``ends``        the two ends of the range of eps, for one min_pts after another
``recovery``    ``recover``
``units``       a range in words, for a diagnosis
"""
