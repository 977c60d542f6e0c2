package wholoaded.probe.scan.index;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Descriptors come from files that nothing has verified. */
class DescriptorsTest {
  @Test
  void classesOfAMethodAreItsParametersAndResult() {
    assertEquals(
        List.of("p.A", "p.B$Inner", "p.C"), Descriptors.classesOf("(ILp/A;[J[[Lp/B$Inner;)Lp/C;"));
  }

  @Test
  void primitivesAreNoClasses() {
    assertEquals(List.of(), Descriptors.classesOf("(I[Z)V"));
    assertEquals(List.of(), Descriptors.classesOf("[[D"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"field:Lp/A;", "field:[Lp/A;", "a:b:Lp/A;", "Load(Lp/A;)V", "odd(name)()Lp/A;"})
  void nameOfAMemberIsNotTakenForItsDescriptor(String member) {
    assertEquals(List.of("p.A"), Descriptors.classesOfMember(member));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          put(Ljava/lang/String;[I)V | put(java.lang.String, int[]): void
          <init>()V                  | <init>(): void
          all(JZ)[[Lp/A$B;           | all(long, boolean): p.A$B[][]
          size:I                     | size: int
          names:[Ljava/lang/String;  | names: java.lang.String[]
          """)
  void readable(String member, String expected) {
    assertEquals(expected, Descriptors.readable(member));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "size",
        "size:",
        "size:Q",
        "size:[",
        "run(",
        "run(I",
        "run()",
        "run(Q)V",
        "run(Lp/A)V",
        "run()(",
        "run([)V"
      })
  void damagedMemberIsShownAsItIsAndNamesNoClass(String member) {
    assertEquals(member, Descriptors.readable(member));
    assertEquals(List.of(), Descriptors.classesOfMember(member));
  }
}
