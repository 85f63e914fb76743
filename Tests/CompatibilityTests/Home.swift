import Support
import TestSupport

/// A user's folder as a release left it, in which lines run exactly as `Scripts/record-release` runs them.
final class Home {
    private static let executable: Path =
        Environment["SHELF_UNDER_TEST"].map { Path($0).absolute } ?? Project.executable
    private static let prelude: String = #"shelf() { "$SHELF" --json "$@"; }; "#

    private let runner: ShelfProgram
    private let folder: Path
    private let site: StandInServer
    private let variables: [String]
    private let began: Timestamp = .now

    init(of release: Release) throws {
        runner = try ShelfProgram()
        let folder = runner.scratch["home"]
        self.folder = folder
        let site = try StandInServer { request in
            (try? folder.appending("site" + request.path).read(limit: .list)).map { .bytes($0) }
                ?? .webPage(status: 404)
        }
        self.site = site
        variables =
            [
                "HOME=/proc/self/cwd", "PATH=\(folder.text)/bin:/usr/bin:/bin", "LANG=C.UTF-8", "TZ=UTC",
                "SHELF=\(Self.executable.text)", "SHELF_LIBRARY=/proc/self/cwd/shelf", "SITE=\(site.url)",
                "FIXTURES=\(release.folder.parent.text)",
            ] + ["RADIO", "LRCLIB", "LYRICS_OVH", "ITUNES", "YOUTUBE"].map { "SHELF_\($0)_URL=\(site.url)" }
            + ["OPEN_LIBRARY", "COVERS", "CROSSREF"].map { "SHELF_\($0)_URL=none://unset" }

        let unpack = #"cp -R "$0/inputs" "$1" && tar -xzf "$0/made.tar.gz" -C "$1""#
        let result = try runner.run(["-c", unpack, release.folder.text, folder.text], program: Path("/bin/sh"))
        guard result.status == 0 else { throw NotUnpacked(errors: result.errors) }
        try runner.relabelReleasedIndex(in: folder.appending("library"))
    }

    /// The outcome has the `status`, the `replies`, and the content of the `files` that they list.
    func run(_ command: String) throws -> (outcome: JSON, errors: String) {
        let result = try runner.run(
            ["-i", "-C", folder.text] + variables + ["sh", "-c", Self.prelude + command], program: Path("/usr/bin/env"))
        let replies = result.objects
        let files = replies.flatMap { $0["files"].strings }.map { (try? content(of: Path($0))) ?? .null }
        return (
            normalised(["status": JSON(Int(result.status)), "replies": .array(replies), "files": .array(files)]),
            result.errors
        )
    }

    /// Of a picture only the size, since its pixels are poppler's.
    private func content(of file: Path) throws -> JSON {
        let bytes = try file.read(limit: .list)
        func number(at offset: Int) -> JSON { JSON(bytes.dropFirst(offset).prefix(4).reduce(0) { $0 << 8 | Int($1) }) }
        return switch file.fileExtension {
        case "png": ["width": number(at: 16), "height": number(at: 20)]
        case "json": try JSON(parsing: bytes)
        default: JSON(String(decoding: bytes, as: UTF8.self))
        }
    }

    private func normalised(_ value: JSON) -> JSON {
        switch value {
        case .object(let members, _): .object(members.map { JSON.Member($0.key, normalised($0.value)) })
        case .array(let values): .array(values.map(normalised))
        case .string(let text): .string(normalised(text: text))
        default: value
        }
    }

    /// Names what differs from run to run. Times from before the run are the library's own, and stay.
    private func normalised(text: String) -> String {
        if text.hasPrefix("/") {
            let path = text.replacing(folder.text, with: "{home}")
            return path.contains("/backups/") ? path.replacing(/\d{4}-\d\d-\d\d-\d{6}(-\d+)?/, with: "{stamp}") : path
        }
        if let time = Timestamp(parsing: text), time.iso8601 == text, began <= time, time <= .now { return "{now}" }
        return text.utf8.contains(UInt8(ascii: ":")) ? text.replacing(site.url, with: "{site}") : text
    }
}

private struct NotUnpacked: Error {
    let errors: String
}
