extension FileFormat {
    /// The extensions of files that hold sound.
    package static let audioNames: [String] = [
        "mp3", "ogg", "oga", "opus", "flac", "wav", "m4a", "aac", "wma", "aif", "aiff", "ape", "wv", "mka", "m4b",
    ]

    /// Those that `import` takes as songs.
    package static let trackNames: Set<String> = ["mp3", "flac", "ogg", "oga", "opus", "m4a", "wav"]
}
