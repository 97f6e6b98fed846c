package dev.refract.expr;

import dev.refract.schemas.ConfigurationException;
import dev.refract.schemas.Kind;
import dev.refract.schemas.RecordSchema;
import dev.refract.schemas.Type;
import java.util.Comparator;
import java.util.List;

/** The conversions that need no CAST. */
final class Coercion {
  private final Zone zone;
  private final boolean keepsDigits;

  Coercion(RecordSchema schema) {
    zone = new Zone(schema.type());
    keepsDigits = schema.origin() == RecordSchema.Origin.INFERRED;
  }

  Zone zone() {
    return zone;
  }

  /**
   * Converts a term to a family. NULL and Json convert to any family, and so does a text constant
   * that spells such a value. Any text converts to a time. An enum becomes text, and a Float
   * becomes the Double with the same digits.
   */
  Term expect(Term term, Family wanted) {
    Family found = term.family();
    Type usual = usualType(wanted);
    if (found == wanted) {
      Kind kind = term.type().kind();
      return kind == Kind.ENUM
          ? cast(term, usual)
          : kind == Kind.FLOAT ? cast(term, Types.DOUBLE) : term;
    } else if (found == Family.NULL) {
      return Term.nullOf(wanted == Family.NUMBER ? Type.of(Kind.INTEGER) : usual);
    } else if (found == Family.TEXT && term.isKnown()) {
      String text = term.value().getString();
      return switch (wanted) {
        case NUMBER -> Literals.number(text);
        case TIME -> Literals.time(text, zone).orElseGet(() -> Literals.read(text, usual));
        default -> Literals.read(text, usual);
      };
    } else if (found == Family.DYNAMIC || (found == Family.TEXT && usual.kind().isTemporal())) {
      return cast(term, usual);
    }
    String mixed = term.mixedTypes();
    throw new ConfigurationException(
        "expected "
            + wanted.description
            + ", but found "
            + (mixed == null ? term.type() : "a field that mixes " + mixed)
            + "; CAST converts a value, and text goes in single quotes");
  }

  private Type usualType(Family family) {
    return switch (family) {
      case NULL -> Type.placeholder();
      case DYNAMIC, NESTED -> Types.JSON;
      case TEXT -> Types.STRING;
      case NUMBER -> Types.DECIMAL;
      case BOOLEAN -> Types.BOOLEAN;
      case TIME -> zone.instantType();
      case TIME_OF_DAY -> Type.of(Kind.LOCAL_TIME);
      case BYTES -> Type.of(Kind.BYTES);
    };
  }

  /** The family to convert several terms to: of theirs, the last in the order of {@link Family}. */
  static Family familyOf(List<Term> terms) {
    return terms.stream().map(Term::family).max(Comparator.naturalOrder()).orElseThrow();
  }

  /** Converts terms to one type that holds all their values, as the branches of a CASE need. */
  List<Term> unify(List<Term> terms) {
    List<Term> typed = terms.stream().filter(term -> term.family() != Family.NULL).toList();
    Type first = (typed.isEmpty() ? terms : typed).get(0).type().withNullable(true);
    if (typed.stream().allMatch(term -> Types.areAlike(term.type(), first))) {
      return terms.stream().map(term -> cast(term, first)).toList();
    }
    Family family = familyOf(terms);
    if (family == Family.NESTED) {
      throw new ConfigurationException(
          "the values must have one type, but are " + typed.stream().map(Term::type).toList());
    }
    List<Term> members =
        terms.stream()
            .map(term -> term.family() == Family.NULL ? term : expect(term, family))
            .toList();
    Type type =
        members.stream()
            .filter(term -> term.family() != Family.NULL)
            .map(Term::type)
            .reduce(this::wider)
            .orElseThrow();
    return members.stream().map(term -> widen(term, type)).toList();
  }

  private Type wider(Type a, Type b) {
    Family family = Family.of(a);
    if (family == Family.NUMBER) {
      return Types.wider(a, b, 0);
    } else if (family == Family.TIME && a.kind() != Kind.INSTANT && b.kind() != Kind.INSTANT) {
      return Type.of(a.kind() == b.kind() ? a.kind() : Kind.LOCAL_DATE_TIME);
    }
    return usualType(family);
  }

  private Term widen(Term term, Type type) {
    boolean gainsDigits =
        keepsDigits && type.kind() == Kind.DOUBLE && term.family() == Family.NUMBER;
    return gainsDigits && term.type().kind() != Kind.DOUBLE
        ? Casts.throughText(term, type, true)
        : cast(term, type);
  }

  /** A cast that is done at once if the term is a constant. */
  Term cast(Term term, Type type) {
    Term cast = Casts.cast(term, type, zone);
    return term.constant() ? cast.fold() : cast;
  }
}
