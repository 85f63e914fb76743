import Model
import Support

/// Tells an e-reader's own files from the user's, so that a whole mounted device can be imported.
struct EReader {
    private static let kindleFolders: Set<String> = [
        "system", "extensions", "fonts", "audible", "voice", "tts", "mrpackages", "screenshots", "lost+found",
    ]
    private static let koreaderFolders: Set<String> = [
        "cache", "common", "data", "ffi", "fonts", "frontend", "help", "icons", "jit", "l10n", "libs", "ota", "patches",
        "plugins", "resources", "rocks", "screenshots", "scripts", "settings", "spec", "styletweaks", "tools",
    ]
    /// calibre's list of what it has sent to a device reads like a feed.
    private static let calibreFiles: Set<String> = ["metadata.calibre", "driveinfo.calibre"]

    private enum Home {
        case none, kindle, kobo, koreader
    }

    private var homes: [Path: Home] = [:]

    /// Where KOReader keeps sidecars and exports on a Kobo. A walk passes over these, since their parent is hidden.
    static func hiddenFolders(in root: Path) -> [Path] {
        let home: Path = root.appending(".adds").appending("koreader")
        guard home.isFolder else { return [] }
        return ["docsettings", "hashdocsettings", "clipboard"].map(home.appending).filter(\.isFolder)
    }

    mutating func isDevice(_ folder: Path) -> Bool { [.kindle, .kobo].contains(home(folder)) }

    /// - Parameter root: The folder that the user named. What lies around that does not count.
    mutating func ownsFile(_ file: Path, under root: Path) -> Bool {
        let name: String = file.name
        if Self.calibreFiles.contains(name) { return true }
        if name.hasSuffix(".lua.old") { return file.parent.appending(file.stem).status?.size ?? 0 > 0 }
        let isSidecar: Bool =
            name.hasSuffix(".annotations.lua") || (name.hasPrefix("metadata.") && name.hasSuffix(".lua"))
        var child: Path = file
        while child != root && child.parent != child {
            let folder: Path = child.parent
            if folder.fileExtension == "sdr" && !(isSidecar && child == file) { return true }
            switch home(folder) {
            case .none: break
            case .kobo: if child.name == "fonts" { return true }
            case .kindle:
                if Self.kindleFolders.contains(child.name) || file.parent.name == "dictionaries" { return true }
                if Self.isDictionary(file) { return true }
            case .koreader:
                if child == file ? !Self.isBook(file) : Self.koreaderFolders.contains(child.name) { return true }
            }
            child = folder
        }
        return false
    }

    private mutating func home(_ folder: Path) -> Home {
        if let known = homes[folder] { return known }
        func has(_ name: String) -> Bool { folder.appending(name).exists }
        let isKindle: Bool =
            has("documents") && ["system/version.txt", "system/thumbnails", "system/vocabulary"].contains(where: has)
            || (has("system") && has("documents/My Clippings.txt"))
        let isKOReader: Bool = has("settings.reader.lua") || (has("reader.lua") && has("frontend"))
        let home: Home = isKindle ? .kindle : isKOReader ? .koreader : has(".kobo") ? .kobo : .none
        homes[folder] = home
        return home
    }

    private static func isBook(_ file: Path) -> Bool { FileFormat.named(by: file)?.isDocument == false }

    /// Only a dictionary's header names an index of its headwords.
    private static func isDictionary(_ file: Path) -> Bool {
        guard [.mobi, .azw3].contains(FileFormat.named(by: file)), let start = try? file.readStart(count: 1 << 19),
            start.count >= 82
        else { return false }
        let header: ArraySlice<UInt8> = start.dropFirst(start[78..<82].reduce(0) { $0 << 8 | Int($1) })
        let index: ArraySlice<UInt8> = header.dropFirst(0x28).prefix(4)
        return header.dropFirst(16).starts(with: "MOBI".utf8) && index.count == 4 && Set(index) != [0xFF]
            && Set(index) != [0]
    }
}
