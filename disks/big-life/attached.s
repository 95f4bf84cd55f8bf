; The field that the program starts with. It has to be the last thing in the file: `life64 FILE`
; puts a pattern's field in the place of this empty one.

    #assert $ < FIRST_TABLE
attached_field:
    #d8 END_OF_FIELD
