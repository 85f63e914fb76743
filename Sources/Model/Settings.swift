import Support
import TextTools

package enum Setting: String, CaseIterable, Sendable {
    case radioURL = "radio-url"
    case lrclibURL = "lrclib-url"
    case lyricsOvhURL = "lyrics-ovh-url"
    case itunesURL = "itunes-url"
    case youtubeURL = "youtube-url"
    case openLibraryURL = "open-library-url"
    case coversURL = "covers-url"
    case crossrefURL = "crossref-url"
    case youtubeKey = "youtube-key"
    case mpvOptions = "mpv-options"
    case replayGain = "replay-gain"
    case broker, nickname
    case servePassword = "serve-password"
    case readerWidth = "reader-width"
    case readerBidi = "reader-bidi"

    package static let readerWidths: ClosedRange<Int> = 20...1000

    /// The environment variable that overrides it.
    package var variable: String { "SHELF_" + rawValue.uppercased().replacing("-", with: "_") }

    package var summary: String {
        switch self {
        case .radioURL: "One Radio Browser server, instead of its mirrors."
        case .lrclibURL: "Another LRCLIB server."
        case .lyricsOvhURL: "Another lyrics.ovh server."
        case .itunesURL: "Another iTunes search server."
        case .youtubeURL: "Another YouTube API server."
        case .openLibraryURL: "Another Open Library server."
        case .coversURL: "Another server for Open Library's covers."
        case .crossrefURL: "Another Crossref server."
        case .youtubeKey: "Your YouTube Data API key."
        case .mpvOptions: "Further options for mpv, such as --ao=pulse."
        case .replayGain: "Whether songs play at an even loudness, by their ReplayGain tags: on or off."
        case .broker: "The MQTT broker for rooms, instead of a private one."
        case .nickname: "Your name in rooms."
        case .servePassword: "The password of `serve`, which makes one at first use."
        case .readerWidth: "The longest line of prose in the reader, instead of 72 columns."
        case .readerBidi: "Who puts Arabic and Hebrew in order on the screen: shelf or terminal."
        }
    }

    package var isSecret: Bool { self == .youtubeKey || self == .servePassword }

    /// The value as it may be printed.
    package func shown(_ value: String) -> String {
        isSecret ? "(set, not shown)" : Address.withoutPassword(value)
    }

    /// What to do about a value that is not of the right form; nil if it is.
    package func remedy(for value: String) -> String? {
        switch self {
        case .mpvOptions, .nickname, .servePassword: nil
        case .readerWidth:
            Int(value).map { Self.readerWidths.contains($0) } == true
                ? nil
                : "Give a number of columns from \(Self.readerWidths.lowerBound) to \(Self.readerWidths.upperBound)."
        case .readerBidi: ["shelf", "terminal"].contains(value) ? nil : "Give shelf or terminal."
        case .replayGain: ["on", "off"].contains(value) ? nil : "Give on or off."
        case .youtubeKey: value.isASCII && !value.contains(" ") ? nil : "Give the key alone, with no spaces."
        case .broker:
            ["mqtt", "mqtts"].contains(Address(value)?.scheme)
                ? nil : "Give an address that begins with mqtt:// or mqtts://."
        default: Address.isWeb(value) ? nil : "Give a scheme and a host, such as https://example.org."
        }
    }
}

/// A library's settings, each of which its environment variable overrides.
package struct Settings: Sendable {
    /// By name, as they are saved.
    package private(set) var values: [String: String]

    package init(values: [String: String] = [:]) { self.values = values }

    package subscript(setting: Setting) -> String? { Environment[setting.variable] ?? values[setting.rawValue] }

    /// An empty value goes back to the default.
    package mutating func set(_ setting: Setting, to text: String) throws(Failure) {
        let value = text.singleLine.nonEmpty
        if let remedy = value.flatMap(setting.remedy) {
            throw Failure(
                .usage, "set \(setting.rawValue)", because: "the value is not of the right form", remedy: remedy)
        }
        values[setting.rawValue] = value
    }
}
