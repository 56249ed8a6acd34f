def label_of(m):
    return "message only" if m.in_message else "changes an answer"


MATTERS = "changes an answer"
