# Copies `output`.in to `output`, filling in the digest of the file `plugin`.
file(SHA1 "${plugin}" digest)
configure_file("${output}.in" "${output}" @ONLY)
