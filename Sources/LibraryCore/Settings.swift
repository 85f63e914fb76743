import Support
import TextTools

package enum Setting: String, CaseIterable, Sendable {
    case radioURL = "radio-url"
    case lrclibURL = "lrclib-url"
    case lyricsOvhURL = "lyrics-ovh-url"
    case itunesURL = "itunes-url"
    case youtubeURL = "youtube-url"
    case youtubeKey = "youtube-key"
    case mpvOptions = "mpv-options"
    case broker, nickname

    /// The environment variable that overrides it.
    package var variable: String { "SHELF_" + rawValue.uppercased().replacing("-", with: "_") }

    package var summary: String {
        switch self {
        case .radioURL: "One Radio Browser server, instead of its mirrors."
        case .lrclibURL: "Another LRCLIB server."
        case .lyricsOvhURL: "Another lyrics.ovh server."
        case .itunesURL: "Another iTunes search server."
        case .youtubeURL: "Another YouTube API server."
        case .youtubeKey: "Your YouTube Data API key."
        case .mpvOptions: "Further options for mpv, such as --ao=pulse."
        case .broker: "The MQTT broker for rooms, instead of a private one."
        case .nickname: "Your name in rooms."
        }
    }

    /// The value as it may be printed.
    package func shown(_ value: String) -> String {
        self == .youtubeKey ? "(set, not shown)" : Address.withoutPassword(value)
    }

    fileprivate func check(_ value: String) throws(Failure) {
        let remedy: String? =
            switch self {
            case .mpvOptions, .nickname: nil
            case .youtubeKey: value.isASCII && !value.contains(" ") ? nil : "Give the key alone, with no spaces."
            case .broker:
                ["mqtt", "mqtts"].contains(Address(value)?.scheme)
                    ? nil : "Give an address that begins with mqtt:// or mqtts://."
            default: Address.isWeb(value) ? nil : "Give a scheme and a host, such as https://example.org."
            }
        if let remedy {
            throw Failure(.usage, "set \(rawValue)", because: "the value is not of the right form", remedy: remedy)
        }
    }
}

/// A library's settings. They are in a file of their own that only its owner can read, and not in backups or exports.
package struct Settings: Sendable {
    private let file: Path
    private var values: [String: String] = [:]

    package init(in folder: LibraryFolder) throws(Failure) {
        file = folder.path.appending("settings.json")
        guard file.exists else { return }
        guard let json = try? JSON(parsing: file.read(limit: .line)), json.members != nil else {
            throw Failure(
                .damaged, "read the settings in \(file)", because: "the file is unreadable or not a JSON object",
                remedy: "Mend it, or delete it.")
        }
        values = json.stringMap
    }

    package subscript(setting: Setting) -> String? { Environment[setting.variable] ?? values[setting.rawValue] }

    /// An empty value goes back to the default.
    package mutating func set(_ setting: Setting, to text: String) throws {
        let value = text.singleLine.nonEmpty
        if let value { try setting.check(value) }
        values[setting.rawValue] = value
        try file.parent.createFolder(permissions: 0o700)
        try file.writeAtomically((JSON(values).text + "\n").utf8, permissions: 0o600)
    }
}
