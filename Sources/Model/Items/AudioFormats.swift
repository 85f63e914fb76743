extension FileFormat {
    /// The extensions of files that hold sound.
    package static let audioNames: [String] = [
        "mp3", "ogg", "oga", "opus", "flac", "wav", "m4a", "aac", "wma", "aif", "aiff", "ape", "wv", "mka", "m4b",
    ]
}
