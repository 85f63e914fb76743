import CLinux
import Glibc

/// What this process was started with.
package enum Environment {
    /// A variable's value. An empty one counts as unset.
    package static subscript(name: String) -> String? {
        guard let value = getenv(name), value.pointee != 0 else { return nil }
        return String(losslessCString: value)
    }

    /// The arguments after the program's name.
    package static var arguments: [String] {
        (0..<Int(CommandLine.argc)).dropFirst().compactMap { index in
            CommandLine.unsafeArgv[index].map { String(losslessCString: $0) }
        }
    }

    /// This very program, even if its file has been replaced since it started.
    package static let ownExecutable: Path = Path("/proc/self/exe")

    package static var coreCount: Int { max(1, Int(shelf_usable_cores())) }

    /// Where `PATH` finds a program. Beside each `bin` its `sbin` counts too, since Debian puts mosquitto there.
    package static func program(named name: String) -> Path? {
        let listed: [Substring] = (self["PATH"] ?? "/usr/local/bin:/usr/bin:/bin").split(separator: ":")
        let folders: [Path] = listed.flatMap { (name: Substring) -> [Path] in
            let folder: Path = Path(String(name))
            return folder.name == "bin" ? [folder, folder.parent.appending("sbin")] : [folder]
        }
        return folders.map { $0.appending(name) }.first { (path: Path) in
            path.status?.kind == .file && path.withCString { access($0, X_OK) == 0 }
        }
    }

    /// Every variable as `NAME=value`, with `changes` laid over them.
    static func entries(changing changes: [String: String]) -> [String] {
        var entries: [String] = changes.map { "\($0)=\($1)" }
        var cursor = environ
        while let pointer = cursor.pointee {
            let entry = String(losslessCString: pointer)
            if changes[String(entry.prefix { $0 != "=" })] == nil { entries.append(entry) }
            cursor += 1
        }
        return entries
    }
}
