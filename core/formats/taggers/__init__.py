"""Words and tags as other taggers print them: in lines, in columns and in XML."""
