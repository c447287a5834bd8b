"""A class that votes on lessons and follows its teacher: `w2v app --classroom`."""
