import Glibc
import Support
import TestSupport
import Testing

@Suite struct DescriptorTests {
    /// A file may grow or shrink after its size was asked.
    @Test(arguments: [0, 1, 9, 1 << 18, 1 << 18 + 1, 600_000], [0, 1, 8, 9, 10, 1 << 18, 700_000])
    func aFileIsReadWholeWhateverSizeWasExpected(size: Int, expected: Int) throws {
        let scratch = try Scratch()
        let bytes = (0..<size).map { UInt8($0 % 251) }
        let file = try Descriptor(scratch.write("file", bytes: bytes), flags: O_RDONLY)
        #expect(try file.readToEnd(limit: .list, expecting: expected) == bytes)
    }
}
