import Formats
import Glibc
import Support

@testable import Documents
@testable import Shell

/// Gives one input to a parser. Refusing it is fine; a trap, a hang or a broken promise is not.
typealias Target = @Sendable ([UInt8]) -> Void

/// Each has a folder of the same name in `Tests/FuzzSeeds`, which is how `Scripts/fuzz` knows them.
private let target: Target = {
    let name = Environment["SHELF_FUZZ_TARGET"] ?? ""
    if let format = Format(rawValue: name) { return { fuzz(format, with: mostlyUTF8($0)) } }
    switch name {
    case "decoding": return { fuzzDecoding($0) }
    case "text": return { fuzzText(String(losslessBytes: $0)) }
    case "arguments":
        // The commands are made once, and some of their pointers have an enum's tag in them, which hides them.
        pauseLeakCheck()
        _ = Command.find(["help"])
        resumeLeakCheck()
        return { fuzzArguments(String(losslessBytes: $0)) }
    case "names": return { fuzzNames(String(losslessBytes: $0)) }
    case "picture": return { _ = try? PictureFile(checking: $0, name: "picture") }
    case "page": return { fuzzPageText(String(decoding: $0, as: UTF8.self)) }
    case "rewriting": return { fuzzRewriting($0) }
    case "rooms": return { fuzzRoomMessages($0) }
    case "html": return { fuzzEngine(HTMLEngine.self, with: mostlyUTF8($0)) }
    case "fb2": return { fuzzEngine(FB2Engine.self, with: mostlyUTF8($0)) }
    case "plaintext": return { fuzzEngine(TextEngine.self, with: mostlyUTF8($0)) }
    case "markdown": return { fuzzEngine(MarkdownEngine.self, with: mostlyUTF8($0)) }
    case "epub": return { fuzzEPUB(mostlyUTF8($0)) }
    case "xpointer": return { fuzzXPointer(mostlyUTF8($0)) }
    case "mobi": return { fuzzMOBI($0) }
    case "audio": return { fuzzAudio($0) }
    case "broadcast": return { fuzzBroadcast($0) }
    case "tracklist": return { fuzzTrackList(mostlyUTF8($0)) }
    default: fatalError("SHELF_FUZZ_TARGET names no target.")
    }
}()

/// Most changes spoil the UTF-8, and guessing an encoding would then take nearly all the time. One length in 17 is left so.
private func mostlyUTF8(_ bytes: [UInt8]) -> [UInt8] {
    bytes.count.isMultiple(of: 17) ? bytes : Array(String(decoding: bytes, as: UTF8.self).utf8)
}

@_silgen_name("__lsan_disable")
private func pauseLeakCheck()

@_silgen_name("__lsan_enable")
private func resumeLeakCheck()

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> CInt {
    target(Array(UnsafeBufferPointer(start: start, count: count)))
    return 0
}

@_silgen_name("LLVMFuzzerRunDriver")
private func runDriver(
    _ count: UnsafeMutablePointer<CInt>, _ arguments: UnsafeMutableRawPointer,
    _ test: @convention(c) (UnsafePointer<UInt8>?, Int) -> CInt
) -> CInt

/// SwiftPM replaces libFuzzer's `main` with the module's own, which therefore has to start libFuzzer.
@main
enum Entry {
    static func main() {
        var count = CommandLine.argc
        var arguments = CommandLine.unsafeArgv
        exit(runDriver(&count, &arguments, testOneInput))
    }
}
