import Support
import TextTools

/// What Shelf works without. A library that is not named here says so itself when a command needs it.
extension Doctor {
    private typealias Part = (name: String, package: String, purpose: String)

    private static let programs: [Part] = [
        ("mpv", "mpv", "`play`"), ("chafa", "chafa", "`view` and covers"), ("mosquitto", "mosquitto", "a private room"),
        ("xdg-open", "xdg-utils", "`open`"), ("tesseract", "tesseract-ocr", "`ocr`"),
    ]
    private static let libraries: [Part] = [
        ("libstemmer.so.0d", "libstemmer0d", "finding other forms of a word"),
        ("libcld2.so.0", "libcld2-0", "telling the language of a text"),
        ("libuchardet.so.0", "libuchardet0", "telling some old encodings apart"),
        ("libsystemd.so.0", "libsystemd0", "media keys"),
        ("libqrencode.so.4", "libqrencode4", "the QR code of `serve`"),
    ]

    static func findingsAboutMissingParts() -> [Finding] {
        // Shelf cannot work without it.
        ICULibrary.loadNow()
        let missing: [Part] =
            programs.filter { Environment.program(named: $0.name) == nil }
            + libraries.filter { !SharedLibrary.isInstalled($0.name) }
        return missing.map { part in
            Finding(
                area: .programs, message: "\(part.name) is not installed; it is needed for \(part.purpose).",
                remedy: "`sudo apt install \(part.package)`")
        }
    }
}
