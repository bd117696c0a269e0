def last(view):
    return view.free[-1]
